from typing import Any

from allauth.account.adapter import get_adapter
from allauth.account.utils import perform_login
from allauth.account.views import SignupView
from django.db import IntegrityError

from accounts import resent_sign_ups
from accounts.allauth_forms import SignUpForm
from accounts.selectors import belongings_of
from accounts.visitors import guest_of


class SignUp(SignupView):
    def get_initial(self) -> dict[str, Any]:
        guest = guest_of(self.request)
        name = guest.guest_name.replace(" ", "_") if guest else ""
        return {"username": name, **super().get_initial()}

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        belongings = belongings_of(guest_of(self.request))
        return {"belongings": belongings, **super().get_context_data(**context)}

    def form_valid(self, form: SignUpForm) -> Any:
        try:
            return super().form_valid(form)
        except IntegrityError:  # Someone took the name between the check and the save.
            form.add_error("username", get_adapter().validation_error("username_taken"))
            return self.form_invalid(form)

    def form_invalid(self, form: SignUpForm) -> Any:
        if user := resent_sign_ups.member_made_earlier(self.request):
            return perform_login(self.request, user, redirect_url=self.get_success_url())
        return super().form_invalid(form)
