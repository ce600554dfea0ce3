"""Which summaries a home makes: for each preset in use, its default method and the others."""

from dataclasses import dataclass

from pragsum.presets import Preset, load_preset
from pragsum.profile import Profile
from pragsum.summarizers import DEFAULT_PRESET
from pragsum.summarizers.variants import Variant, default_method, find_variant


@dataclass(frozen=True)
class ActiveMethods:
    presets: dict[str, Preset]
    # By name. Those that write files come first, and those that need a large model last.
    variants: dict[str, Variant]
    # By preset: the names of its variants.
    compared: dict[str, list[str]]
    # By preset: the default variant, then the fallback for when that fails.
    defaults: dict[str, list[str]]

    @classmethod
    def of(cls, profile: Profile) -> "ActiveMethods":
        settings = profile.settings.summaries
        names = dict.fromkeys([DEFAULT_PRESET, *settings.presets.values()])
        presets = {name: load_preset(name, profile.home) for name in names}
        variants: dict[str, Variant] = {}

        def enter(*named: str) -> list[str]:
            found = {each.name: each for each in (find_variant(name, profile) for name in named)}
            variants.update(found)
            return list(found)

        defaults = {
            name: enter(default_method(preset, profile), preset.method)
            for name, preset in presets.items()
        }
        compared = {
            name: [*defaults[name], *enter(*preset.compared_with, *settings.methods)]
            for name, preset in presets.items()
        }
        in_order = sorted(variants.items(), key=lambda item: item[1].is_costly)
        return cls(presets, dict(in_order), compared, defaults)

    def presets_of(self, variant: str) -> dict[str, Preset]:
        return {
            name: preset for name, preset in self.presets.items() if variant in self.compared[name]
        }

    @property
    def file_writers(self) -> list[str]:
        return sorted({name for names in self.defaults.values() for name in names})
