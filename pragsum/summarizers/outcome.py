from pragsum.summarizers.lexrank import summarize as summarize
