// Stands for an engine, which calls a game's plug-in.
int join(const char* url);

int main(int argc, char** argv) { return argc == 2 ? join(argv[1]) : 2; }
