// A header of the outside project that happens to have the name of one of ours.
#error Statecast has included a header of this project in place of its own.
