"""What things look like. A picture is a value; the SVG, canvas and PDF back ends each draw it."""
