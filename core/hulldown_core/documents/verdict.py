"""What the balance lab found, kept in a scenario so that its mission sheet can say so."""

from hulldown_core.documents.model import Model, Words


class Verdict(Model):
    text: Words
    fingerprint: str  # of the scenario as it was tested; once that differs, the text is not printed
