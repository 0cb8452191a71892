"""Asking a language model for a reply that follows a schema.

    model = model_for("judge")
    answer = model.ask(instructions, prompt, Rulings, max_tokens=1000)

Both calls raise ModelError and nothing else. The SDKs are slow to load and may be absent, so each
is imported at its first request. The caller masks secrets: the prompt is sent as it is given.
"""

from sayso.assist.models.asking import Model
from sayso.assist.models.choosing import Step, model_for
from sayso.assist.models.values import Answer, ModelError, Usage

__all__ = ["Answer", "Model", "ModelError", "Step", "Usage", "model_for"]
