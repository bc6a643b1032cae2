"""The kernel's side of the pupil view: what extension/ shows, as plain values."""
