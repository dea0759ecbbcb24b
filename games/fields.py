"""A column that holds a `Setup`."""

from typing import Any

from django.db import models
from django.db.models.query_utils import DeferredAttribute

from yatzy.setup import Setup


class _DecodedOnUse(DeferredAttribute):
    """So a list or a backup never has to understand a setup, such as one whose sheet is gone."""

    def __get__(self, instance: Any, cls: Any = None) -> Any:
        value = super().__get__(instance, cls)
        if isinstance(value, dict):
            value = vars(instance)[self.field.attname] = Setup.from_json(value)
        return value

    def __set__(self, instance: models.Model, value: Any) -> None:
        vars(instance)[self.field.attname] = value


class SetupField(models.JSONField):
    """A model's attribute is a `Setup`. Queries see its JSON, as in `setup__company="bots"`."""

    descriptor_class = _DecodedOnUse

    def pre_save(self, model_instance: models.Model, add: bool) -> Any:
        return vars(model_instance)[self.attname]

    def value_from_object(self, obj: models.Model) -> Any:
        return self.get_prep_value(self.pre_save(obj, add=False))

    def get_prep_value(self, value: Any) -> Any:
        return super().get_prep_value(value.to_json() if isinstance(value, Setup) else value)
