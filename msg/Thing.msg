# One object on the table. An empty bounded array means "unknown" or "has none".
string name
string shape
string color
Box[<=1] box
Box[<=1] interior
Slide[<=1] slide
string state    # a drawer's: open, closed or ajar
bool visible    # false: remembered from an earlier frame
string on       # "table", a thing's name, or empty while held
string inside
string[] zones
Box[] parts     # for a thing that fits no known shape: boxes that together hold it
Box[] grips     # and where it may be pinched, each across its y, best first
string perhaps  # a name that it may have, but not surely
bool moving
