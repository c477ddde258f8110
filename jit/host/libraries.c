/* libraries.c: -l and -L, by way of dlopen. */
#include "jit/host/libraries.h"

#include "support/file.h"

#include <dlfcn.h>

#define LLVM_OPENMP "libomp.so.5"

/* Always searched, in this order. An -l for one of them would find a linker script or nothing. */
static const struct {
    const char *name, *file;
} standard[] = {
    {"m", "libm.so.6"},           {"c", "libc.so.6"},       {"gcc_s", "libgcc_s.so.1"},
    {"stdc++", "libstdc++.so.6"}, {"gomp", "libgomp.so.1"}, {"atomic", "libatomic.so.1"},
    {"omp", LLVM_OPENMP},
};

/* What these would bring is in the C library, or comes from the caller's resolver. */
static const char *const implied[] = {"pthread",   "dl",     "rt",        "util",
                                      "gcc",       "cuda",   "cudart",    "cudart_static",
                                      "cudadevrt", "curand", "nvToolsExt"};

static bool is_standard(const char *name)
{
    for (size_t i = 0; i < COUNT_OF(standard); i++)
        if (text_equal(name, standard[i].name))
            return true;
    for (size_t i = 0; i < COUNT_OF(implied); i++)
        if (text_equal(name, implied[i]))
            return true;
    return false;
}

static const char *file_of(const char *name, const JitProgramInput *input, Arena *arena)
{
    if (strchr(name, '/'))
        return name;
    const char *file = *name == ':' ? name + 1 : arena_printf(arena, "lib%s.so", name);
    for (size_t i = 0; i < input->library_folder_count; i++) {
        const char *folder = input->library_folders[i];
        const char *shared = arena_printf(arena, "%s/%s", folder, file);
        const char *archive = arena_printf(arena, "%s/lib%s.a", folder, name);
        if (file_exists(shared) || file_exists(archive))
            return file_exists(shared) ? shared : archive;
    }
    return file;
}

bool libraries_open(const JitProgramInput *input, Arena *arena, Diagnostics *diag)
{
    for (size_t i = 0; i < input->library_count; i++) {
        const char *name = input->libraries[i];
        if (is_standard(name))
            continue;
        const char *file = file_of(name, input, arena);
        if (ends_with(file, ".a") || ends_with(file, ".o")) {
            diag_error(diag, NOWHERE, "cannot load '%s': it is not a shared library", file);
            diag_note(diag, NOWHERE, "jitcu-nvcc links static libraries and object files");
            return false;
        }
        if (!dlopen(file, RTLD_LAZY | RTLD_GLOBAL)) {
            diag_error(diag, NOWHERE, "cannot load the library '%s': %s", name, dlerror());
            return false;
        }
    }
    return true;
}

static void *find_in(const char *file, const char *name)
{
    void *handle = dlopen(file, RTLD_LAZY | RTLD_NODELETE);
    if (!handle)
        return NULL;
    void *address = dlsym(handle, name);
    dlclose(handle);
    return address;
}

/* The process comes first, as it does for the dynamic linker: it may have replaced `malloc`. */
void *libraries_find(const char *name)
{
    void *address = dlsym(RTLD_DEFAULT, name);
    for (size_t i = 0; i < COUNT_OF(standard) && !address; i++)
        address = find_in(standard[i].file, name);
    return address;
}

void *libraries_find_openmp(const char *name)
{
    return starts_with(name, "omp_") ? find_in(LLVM_OPENMP, name) : NULL;
}
