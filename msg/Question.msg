string text
string[] choices
