#include "statecast/server.h"

int main(int argc, char** argv) { return statecast::run_program(argc, argv); }
