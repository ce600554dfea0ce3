"""Fictional labelled sentences, and tiny real models that know their words."""

from itertools import product

_FIRMS = ("Alder", "Birch", "Cedar", "Dunmore", "Elmway", "Fenwick", "Garth", "Holt")
_SUBJECTS = ("EBITDA", "operating profit", "sales", "orders", "exports")
_VERBS = {"rose": "positive", "soared": "positive", "fell": "negative", "slumped": "negative"}

LABELLED = [
    (f"{firm} said that its {subject} {verb} this spring.", _VERBS[verb])
    for firm, subject, verb in product(_FIRMS, _SUBJECTS, _VERBS)
]


def as_csv(pairs):
    return "sentence,label\n" + "".join(f"{sentence},{label}\n" for sentence, label in pairs)


def save_tiny_models(folder):
    """An `encoder` and a `writer`, with random weights."""
    import torch
    import transformers as hf
    from tokenizers import Tokenizer, models, pre_tokenizers, processors, trainers

    words = Tokenizer(models.WordLevel(unk_token="[UNK]"))
    words.pre_tokenizer = pre_tokenizers.Whitespace()
    trainer = trainers.WordLevelTrainer(special_tokens=["[PAD]", "[UNK]", "[CLS]"])
    words.train_from_iterator([sentence for sentence, _ in LABELLED], trainer)
    words.post_processor = processors.TemplateProcessing("[CLS] $A", special_tokens=[("[CLS]", 2)])
    tokenizer = hf.PreTrainedTokenizerFast(
        tokenizer_object=words, pad_token="[PAD]", unk_token="[UNK]", bos_token="[CLS]"
    )
    size = {"vocab_size": words.get_vocab_size()}
    torch.manual_seed(0)
    encoder = hf.DistilBertConfig(**size, dim=32, hidden_dim=32, n_layers=1, n_heads=2)
    writer = hf.GPT2Config(**size, n_embd=8, n_layer=1, n_head=1, bos_token_id=2, eos_token_id=2)
    made = {"encoder": hf.DistilBertModel(encoder), "writer": hf.GPT2LMHeadModel(writer)}
    for name, model in made.items():
        model.save_pretrained(folder / name)
        tokenizer.save_pretrained(folder / name)
