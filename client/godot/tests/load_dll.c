// Loads the add-on's Windows library with no Godot, and calls its entry point.
#include <gdextension_interface.h>
#include <stdio.h>
#include <windows.h>

static int requests = 0;

static GDExtensionInterfaceFunctionPtr find_nothing(const char* name) {
  (void)name;
  ++requests;
  return NULL;
}

static int fail(const char* message) {
  fprintf(stderr, "%s\n", message);
  return 1;
}

int main(int argc, char** argv) {
  if (argc != 2) return fail("Usage: load_dll DLL");
  HMODULE library = LoadLibraryA(argv[1]);
  if (library == NULL) return fail("The library does not load.");
  GDExtensionInitializationFunction entry =
      (GDExtensionInitializationFunction)(void*)GetProcAddress(library, "statecast_godot_init");
  if (entry == NULL) return fail("The library has no entry point.");
  GDExtensionInitialization initialisation = {0};
  if (entry(find_nothing, NULL, &initialisation) || requests == 0)
    return fail("The entry point does not refuse an engine that lacks its functions.");
  printf("%s loads, and its entry point runs.\n", argv[1]);
  return 0;
}
