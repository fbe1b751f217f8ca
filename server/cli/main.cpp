#include "cli/program.h"

int main(int argc, char** argv) { return statecast::run_program(argc, argv); }
