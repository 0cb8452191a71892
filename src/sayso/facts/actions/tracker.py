from sayso.model.facts import Action, Call


class ActionTracker:
    def __init__(self) -> None:
        self.actions: list[Action] = []
        self.branch = ""
        self.root = ""

    def add(self, call: Call) -> None:
        pass
