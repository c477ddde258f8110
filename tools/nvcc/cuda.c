/* cuda.c: compiles .cu files, with libjitcu. Their host code never meets the host compiler, so
 * those of its flags that change what a program means are applied here. */
#include "tools/nvcc/nvcc.h"

#include <stdio.h>

typedef struct Settings {
    Words defines, folders, clang_flags;
    unsigned level;
} Settings;

static const char *const flags_for_both_sides[] = {
    "-U",           "-fwrapv",       "-funsigned-char", "-fsigned-char", "-fno-rtti",
    "-fvisibility", "-fshort-enums", "-std=c++",        "-std=gnu++",
};
static const char *const flags_for_host_side[] = {
    "-fopenmp", "-march=", "-mavx", "-msse", "-mfma", "-mbmi", "-mf16c", "-mpopcnt", "-maes",
};

static bool starts_with_any(const char *flag, const char *const *prefixes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        if (starts_with(flag, prefixes[i]))
            return true;
    return false;
}

/* clang warns of other things than gcc does, so its warnings must not stop a build. */
static bool is_harmless_warning_flag(const char *flag)
{
    return starts_with(flag, "-W") && !starts_with(flag, "-Werror") && !strchr(flag, ',');
}

static void apply_host_flag(Arena *arena, Settings *settings, const char *flag)
{
    if (starts_with(flag, "-D") && flag[2]) {
        VEC_PUSH(arena, settings->defines, flag + 2);
    } else if (starts_with(flag, "-I") && flag[2]) {
        VEC_PUSH(arena, settings->folders, flag + 2);
    } else if (starts_with(flag, "-O")) {
        settings->level = flag[2] == '0' ? 0 : 2;
    } else if (starts_with_any(flag, flags_for_host_side, COUNT_OF(flags_for_host_side))) {
        VEC_PUSH(arena, settings->clang_flags, "-Xarch_host");
        VEC_PUSH(arena, settings->clang_flags, flag);
    } else if (is_harmless_warning_flag(flag) ||
               starts_with_any(flag, flags_for_both_sides, COUNT_OF(flags_for_both_sides))) {
        VEC_PUSH(arena, settings->clang_flags, flag);
    }
}

static void add_each(Arena *arena, Words *list, const char *prefix, const Words *items)
{
    VEC_EACH (item, *items)
        VEC_PUSH(arena, *list, arena_printf(arena, "%s%s", prefix, *item));
}

static Settings gather_settings(Driver *driver)
{
    Arena *arena = driver->arena;
    const Options *options = &driver->options;
    Settings settings = {.level = options->level};
    add_each(arena, &settings.defines, "", &options->defines);
    add_each(arena, &settings.folders, "", &options->include_folders);
    add_each(arena, &settings.folders, "", &options->system_folders);
    add_each(arena, &settings.clang_flags, "", &options->clang_flags);
    add_each(arena, &settings.clang_flags, "-U", &options->undefines);
    add_each(arena, &settings.clang_flags, "--include=", &options->forced_includes);
    /* nvcc has gcc's extensions under every standard. */
    if (options->standard && starts_with(options->standard, "c++"))
        VEC_PUSH(arena, settings.clang_flags,
                 arena_printf(arena, "-std=gnu%s", options->standard + 1));
    Words implied = wrapper_flags(driver);
    VEC_EACH (flag, implied)
        apply_host_flag(arena, &settings, *flag);
    VEC_EACH (flag, options->host_flags)
        apply_host_flag(arena, &settings, *flag);
    return settings;
}

static const char *const *terminated(Arena *arena, Words *list)
{
    VEC_PUSH(arena, *list, NULL);
    return list->items;
}

static jitcu_compile_options compile_options(Driver *driver, Settings *settings)
{
    const Options *options = &driver->options;
    return (jitcu_compile_options){
        .size = sizeof(jitcu_compile_options),
        .defines = terminated(driver->arena, &settings->defines),
        .include_dirs = terminated(driver->arena, &settings->folders),
        .clang_flags = terminated(driver->arena, &settings->clang_flags),
        .frontend = options->frontend,
        .fast_math = options->fast_math,
        .relocatable = options->relocatable,
        .arch = 10 * options->arch,
    };
}

static bool succeeded(jitcu_error *error)
{
    if (!error)
        return true;
    fprintf(stderr, "%s\n", jitcu_error_message(error));
    jitcu_error_free(error);
    return false;
}

bool open_context(Driver *driver)
{
    jitcu_context_options options = {sizeof options, .debug = driver->options.debug};
    VEC_EACH (flag, driver->options.host_flags)
        options.debug |= starts_with(*flag, "-g") && !text_equal(*flag, "-g0");
    return succeeded(jitcu_context_create(&options, &driver->context));
}

static bool write_object(jitcu_unit *unit, unsigned level, const char *path)
{
    Bytes object;
    return succeeded(jitcu_unit_object(unit, level, &object.size, &object.data)) &&
           write_output(path, object);
}

bool compile_cuda(Driver *driver, const char *source, const char *object)
{
    Settings settings = gather_settings(driver);
    jitcu_compile_options options = compile_options(driver, &settings);
    jitcu_unit *unit;
    if (!succeeded(
            jitcu_unit_compile(driver->context, source, JITCU_LANGUAGE_CUDA, &options, &unit)))
        return false;
    if (!driver->options.quiet)
        fputs(jitcu_unit_warnings(unit), stderr);
    bool written = (!object || write_object(unit, settings.level, object)) &&
                   write_rules(driver, unit, source, object);
    jitcu_unit_free(unit);
    return written;
}

bool write_ptx(Driver *driver, const char *source, const char *path)
{
    Settings settings = gather_settings(driver);
    jitcu_compile_options options = compile_options(driver, &settings);
    jitcu_text_options stage = {sizeof stage, .stage = JITCU_STAGE_PTX};
    jitcu_module *module;
    char *text = NULL;
    bool written = succeeded(jitcu_module_from_file(driver->context, source, &options, &module)) &&
                   succeeded(jitcu_module_text(module, &stage, &text)) &&
                   write_output(path, (Bytes){text, strlen(text)});
    free(text);
    jitcu_module_free(module);
    return written;
}
