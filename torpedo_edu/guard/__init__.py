"""The one way to run a pupil's code: within limits of work, memory and output."""
