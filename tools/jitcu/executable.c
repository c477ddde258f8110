/* executable.c: the executable starts with libjitcu-attach preloaded, which is this command without
 * its main. The command line travels there in the environment, one variable for each word. */
#include "tools/jitcu/executable.h"

#include "support/file.h"

#include <dlfcn.h>
#include <elf.h>
#include <errno.h>
#include <stdio.h>
#include <unistd.h>

#define WORD_VARIABLE "JITCU_ATTACH_%zu"
#define SAVED_VARIABLE "JITCU_ATTACH_%s"

bool is_executable(const char *path)
{
    Elf64_Ehdr header;
    /* A pipe is not executable, so none loses its first bytes here. */
    FILE *file = access(path, X_OK) == 0 && !ends_with(path, ".so") ? fopen(path, "rbe") : NULL;
    if (!file)
        return false;
    bool whole = fread(&header, sizeof header, 1, file) == 1;
    fclose(file);
    return whole && memcmp(header.e_ident, ELFMAG, SELFMAG) == 0 && header.e_type != ET_REL;
}

/* Adds an entry to a variable's list, and saves the old value. */
static void extend(Arena *arena, const char *variable, const char *entry)
{
    const char *old = getenv(variable);
    if (old)
        setenv(arena_printf(arena, SAVED_VARIABLE, variable), old, true);
    setenv(variable, old && *old ? arena_printf(arena, "%s:%s", old, entry) : entry, true);
}

static void restore(Arena *arena, const char *variable)
{
    const char *saved = arena_printf(arena, SAVED_VARIABLE, variable), *old = getenv(saved);
    if (old)
        setenv(variable, old, true);
    else
        unsetenv(variable);
    unsetenv(saved);
}

static const char *attach_folder(Arena *arena)
{
    Dl_info library;
    if (!dladdr(jitcu_version(), &library))
        fail("cannot tell where libjitcu is");
    return arena_printf(arena, "%s/jitcu", path_folder(arena, library.dli_fname));
}

/* Any other would run without us, and seem to have launched nothing. */
static void require_our_runtime(Arena *arena, const char *path)
{
    static const char needed[] = "libjitcu-cudart.so";
    Bytes file;
    if (file_read(arena, path, SIZE_MAX / 2, &file) &&
        !memmem(file.data, file.size, needed, strlen(needed)))
        fail("'%s' is not linked to %s; build it with jitcu-nvcc", path, needed);
}

void executable_run(const Invocation *invocation, Words argv)
{
    Arena arena = {0};
    const char *path = argv.items[0];
    if (invocation->operands.count > 1)
        fail_usage(invocation, "an executable runs alone; its arguments go after --");
    require_our_runtime(&arena, path);
    for (size_t i = 0; invocation->argv[i]; i++)
        setenv(arena_printf(&arena, WORD_VARIABLE, i), invocation->argv[i], true);
    /* LD_PRELOAD cannot hold a path with a space in it, but LD_LIBRARY_PATH can. */
    extend(&arena, "LD_LIBRARY_PATH", attach_folder(&arena));
    extend(&arena, "LD_PRELOAD", "libjitcu-attach.so.0");
    /* AddressSanitizer would refuse to start after another library. */
    extend(&arena, "ASAN_OPTIONS", "verify_asan_link_order=0");
    execv(path, (char **)argv.items);
    fail("cannot run '%s': %s", path, strerror(errno));
}

char **executable_take_command_line(Arena *arena)
{
    Words words = {0};
    for (;;) {
        const char *variable = arena_printf(arena, WORD_VARIABLE, words.count);
        const char *word = getenv(variable);
        if (!word)
            break;
        words_add(arena, &words, arena_strdup(arena, word));
        unsetenv(variable);
    }
    if (words.count) {
        restore(arena, "LD_LIBRARY_PATH");
        restore(arena, "LD_PRELOAD");
        restore(arena, "ASAN_OPTIONS");
    }
    return (char **)words.items;
}
