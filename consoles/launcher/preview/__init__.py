"""Previews of a show that is being made, drawn by the real graphics."""

from consoles.launcher.preview.programme import ProgrammePreview
from consoles.launcher.preview.question import QuestionPreview

__all__ = ["ProgrammePreview", "QuestionPreview"]
