"""
Runs action plugins.

One that checks a whole inventory must not be given up for one vaulted password, so an unknown value goes in as
plausible text. Where the plugin then fails straight after reading it, the plugin is run again with that value
withheld, to check the rest. A failure further on stands unless withholding the unknown values makes it go away.
"""
from phasecast import bridge, library, unknown, wire
from phasecast.outcomes import believe, error_outcome
from phasecast.surface.bases import Absent, PlayContext, Task
from phasecast.surface.errors import AnsibleAction
from phasecast.surface.templar import DataLoader, Templar


class Attempt:
    """One run of the plugin. `answers` is shared, so that no module runs twice on the host."""

    def __init__(self, call, request, answers, withheld):
        call.met, call.touched, call.latest, call.withheld = [], [], None, frozenset(withheld)
        call.run_module = self._run_module
        self.answers = answers
        self.asked = {}
        self.result = self.error = None
        try:
            self.result = self._run(*wire.loads(request))
        except AnsibleAction as ending:
            self.result = ending.result
        except Exception as error:
            self.error = error
        self.failed = bool(self.error or self.result.get('failed'))
        self.message = str(self.error or self.result.get('msg', ''))
        self.met = set(call.met)
        self.blame = call.latest or unknown.reason_in(self.message)

    def _run(self, path, name, args, check_mode, variables):
        loader = DataLoader()
        plugin = library.load_plugin(path).ActionModule(
            task=Task(name, args, check_mode), connection=Absent("Ansible's connection"),
            play_context=PlayContext(check_mode), loader=loader, templar=Templar(loader, variables),
            shared_loader_obj=Absent("Ansible's plugin loaders"))
        return dict(plugin.run(task_vars=variables))

    def _run_module(self, name, args):
        question = wire.dumps(['run_module', name, wire.pack(args)])
        turn = self.asked[question] = self.asked.get(question, 0) + 1
        if (question, turn) not in self.answers:
            self.answers[question, turn] = bridge.exchange(question)
        bridge.current().latest = None
        return wire.loads(self.answers[question, turn])


def run(call, request):
    answers, withheld = {}, []
    attempt = Attempt(call, request, answers, withheld)
    while attempt.failed and attempt.blame and attempt.blame not in withheld:
        withheld.append(attempt.blame)
        attempt = Attempt(call, request, answers, withheld)
    if attempt.failed and attempt.blame:
        return ['unknown', attempt.blame]
    doubtful = sorted(attempt.met - set(withheld))
    if attempt.failed and doubtful and not Attempt(call, request, answers, attempt.met).failed:
        return ['unknown', doubtful[0]]
    if attempt.error:
        return error_outcome(call, attempt.error)
    if attempt.failed:
        believe(call, str(attempt.result))
    elif withheld:
        return ['unknown', withheld[0]]
    return ['ok', wire.pack(attempt.result)]
