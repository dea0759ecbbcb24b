from coach import services
from coach.forms import SwitchForm
from games.views.play import Action, seated_action


@seated_action(SwitchForm)
def switch(action: Action) -> None:
    on, confirmed = action.fields["on"], action.fields["confirm"]
    services.switch_teaching(game=action.game, player=action.player, on=on, confirmed=confirmed)
