import pydoc

from torpedo_edu import submarines


def test_a_lessons_cells_use_the_bots_and_the_arena_without_importing_them(kernel):
    kernel.open()
    kernel.run("benchmark(bots.hunter, 2, seed=1, progress=False).shots")
    assert kernel.result.result == submarines.benchmark("hunter", 2, 1, progress=False).shots
    for name in ("bots", "benchmark", "tournament"):
        given, real = kernel.shell.user_ns[name], getattr(submarines, name)
        assert (repr(given), dir(given)) == (repr(real), dir(real))
        assert real.__doc__.splitlines()[0] in pydoc.render_doc(given)
