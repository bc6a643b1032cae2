"""Lets the teacher see the progress of a student who has a seat in the class."""

from torpedo_edu.classroom.courier import Courier

report = Courier().post
