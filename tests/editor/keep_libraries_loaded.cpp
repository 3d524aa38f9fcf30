// Linked into sanitizer builds only. Mesa's driver is unloaded before the leak check, which would then report the
// driver's global state as leaks that have no name to suppress them by.
extern "C" int dlclose(void* /*library*/) {
    return 0;
}
