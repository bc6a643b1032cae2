from torpedo_edu import enter_bot
from torpedo_edu.submarines import bots


def test_without_a_seat_the_screen_says_to_join(room, network):
    screen = room.add(enter_bot(bots.hunter))
    screen.guarded(screen.enter)()
    assert "Join the class first" in screen.status.text and "enter" not in network.actions


def test_two_clicks_and_a_lost_server_cost_one_try(room, network):
    room.server.teacher.new_round(games=1, tries=1)
    room.pupil("Botond")

    def my_bot(view):
        if len(view.marks) == 5:
            network.down = True
        return bots.hunter(view)

    screen = room.add(enter_bot(my_bot))
    screen.enter()
    screen.enter()
    room.until(lambda: screen.away.text)
    network.down = False
    room.until(lambda: "on average" in screen.status.text)
    assert "Try number: 1" in screen.status.text
    room.until(lambda: "leaderboard-me" in screen.board.html)


def test_a_failing_bot_gets_advice(room):
    room.pupil()
    screen = room.add(enter_bot(lambda view: None, "lazy"))
    screen.enter()
    room.until(lambda: "lazy: The bot returned nothing" in screen.status.text)


def test_the_button_enters_the_bot_as_it_was_last_defined(room):
    room.server.teacher.new_round(games=1, tries=1)
    room.pupil()
    exec("def my_bot(view): return None", cell := {})
    screen = room.add(enter_bot(cell["my_bot"]))
    exec("def my_bot(view): return view.untried[0]", cell)
    screen.enter()
    room.until(lambda: "on average" in screen.status.text)
