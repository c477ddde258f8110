/* frontend.c: chooses a frontend. The native one is tried first, and hands over to clang whatever
 * it cannot compile, so that a gap in ours never stops a valid program. */
#include "frontend/frontend.h"

#include "frontend/clang/clang.h"
#include "frontend/native/native.h"
#include "support/file.h"

typedef VEC(const char *) Folders;

/* Makefiles and login scripts name NVIDIA's headers out of habit. Ours take their place. */
static void add_folder(Arena *arena, Folders *folders, const char *folder)
{
    if (*folder && !file_exists(arena_printf(arena, "%s/crt/host_defines.h", folder)))
        VEC_PUSH(arena, *folders, folder);
}

/* The folders of -I, and then those of CPATH. */
static Strings search_folders(Arena *arena, Strings given)
{
    Folders folders = {0};
    for (size_t i = 0; i < given.count; i++)
        add_folder(arena, &folders, given.items[i]);
    const char *variable = getenv("CPATH");
    for (char *rest = variable ? arena_strdup(arena, variable) : NULL; rest;)
        add_folder(arena, &folders, strsep(&rest, ":"));
    return (Strings){folders.items, folders.count};
}

/* The native dialect means the same under every standard and every choice of warnings. */
static bool flags_need_clang(Strings flags)
{
    for (size_t i = 0; i < flags.count; i++)
        if (!starts_with(flags.items[i], "-std=") && !starts_with(flags.items[i], "-W"))
            return true;
    return false;
}

static Diagnostic first_error(const Diagnostics *diag)
{
    VEC_EACH (item, diag->list)
        if (item->severity == SEVERITY_ERROR)
            return *item;
    return (Diagnostic){.message = ""};
}

/* Otherwise ours only met a gap in its dialect, and clang's error is the real one. */
static bool is_same_mistake(Diagnostic ours, Diagnostic theirs)
{
    Place a = ours.place, b = theirs.place;
    return a.file && b.file && a.line == b.line &&
           text_equal(path_name(a.file), path_name(b.file)) &&
           !starts_with(ours.message, "the native frontend does not support");
}

/* `ours` says why the native frontend failed. Of two messages for one mistake, it is the better. */
static bool hand_over(const FrontendInput *input, FrontendOutput *output, const Diagnostics *ours,
                      Diagnostics *diag)
{
    if (!clang_find(&output->arena)) {
        diag_append(diag, ours);
        diag_note(diag, NOWHERE, "if this is valid C++, it needs clang: %s", clang_install_hint);
        return false;
    }
    Diagnostics theirs = {0};
    bool compiled = clang_compile(input, output, &theirs);
    bool agree = !compiled && is_same_mistake(first_error(ours), first_error(&theirs));
    diag_append(diag, agree ? ours : &theirs);
    diag_free(&theirs);
    return compiled;
}

static bool compile_with_either(const FrontendInput *input, FrontendOutput *output,
                                Diagnostics *diag)
{
    Diagnostics ours = {0};
    bool compiled = native_compile(input, output, &ours);
    if (compiled || output->past_limit)
        diag_append(diag, &ours);
    else
        compiled = hand_over(input, output, &ours, diag);
    diag_free(&ours);
    return compiled;
}

/* nvcc comes with these headers, so a user does not expect to have to install them. */
static void suggest_package(Diagnostics *diag)
{
    static const struct {
        const char *header, *package;
    } packages[] = {
        {"'thrust/", "libthrust-dev"}, {"'cub/", "libcub-dev"}, {"'omp.h'", clang_openmp_package}};
    const char *message = first_error(diag).message;
    bool is_missing = ends_with(message, "file not found") || starts_with(message, "cannot find");
    for (size_t i = 0; is_missing && i < COUNT_OF(packages); i++)
        if (strstr(message, packages[i].header))
            diag_note(diag, NOWHERE, "it is in the package %s", packages[i].package);
}

bool frontend_compile(const FrontendInput *given, FrontendOutput *output, Diagnostics *diag)
{
    *output = (FrontendOutput){.used = FRONTEND_NATIVE};
    FrontendInput input = *given;
    input.include_folders = search_folders(&output->arena, input.include_folders);

    bool compiled;
    if (input.kind == FRONTEND_NATIVE)
        compiled = native_compile(&input, output, diag);
    else if (input.kind == FRONTEND_CLANG || flags_need_clang(input.clang_flags))
        compiled = clang_compile(&input, output, diag);
    else
        compiled = compile_with_either(&input, output, diag);
    if (!compiled)
        suggest_package(diag);
    return compiled;
}
