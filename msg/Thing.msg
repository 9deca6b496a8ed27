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
