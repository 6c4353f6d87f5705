"""The contract with which import-linter holds each feature to what it declares."""

from importlinter import Contract, ContractCheck, fields, output

from tests.features.folders import NEEDS

OURS = ("accounts.", "basra_site.", "games.")


class FeatureContract(Contract):
    open_to_all = fields.SetField(subfield=fields.StringField())

    def check(self, graph, verbose):
        breaches = []
        for name, needs in NEEDS.items():
            allowed = [*self.open_to_all, *(f"games.features.{other}" for other in (name, *needs))]
            for module in graph.find_descendants(f"games.features.{name}"):
                for imported in graph.find_modules_directly_imported_by(module):
                    path = f"{imported}."
                    if path.startswith(OURS) and not path.startswith(tuple(f"{one}." for one in allowed)):
                        breaches.append(f"{module} -> {imported}")
        return ContractCheck(kept=not breaches, metadata={"breaches": sorted(breaches)})

    def render_broken_contract(self, check):
        for breach in check.metadata["breaches"]:
            output.print_error(f"{breach}: import it from games.extension, or add its feature to `needs`")
