"""The classroom's screens: the pupil's and the teacher's."""
