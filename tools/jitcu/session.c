/* session.c: from a command line to the library's objects, and from its errors to stderr. */
#include "cudart/attach.h"
#include "tools/jitcu/command.h"

#include <stdio.h>

static void print_failure(const char *format, va_list arguments)
{
    fflush(stdout);
    fputs("jitcu: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
}

void fail(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_failure(format, arguments);
    va_end(arguments);
    exit(EXIT_FAILURE);
}

void fail_usage(const Invocation *invocation, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_failure(format, arguments);
    va_end(arguments);
    const Subcommand *command = invocation->command;
    if (command)
        fprintf(stderr, "usage: jitcu %s %s\n`jitcu %s --help` tells more.\n", command->name,
                command->usage, command->name);
    else
        fputs("`jitcu --help` lists the commands.\n", stderr);
    exit(EXIT_USAGE);
}

void require(jitcu_error *error)
{
    if (!error)
        return;
    /* Diagnostics name their own place and severity. */
    const char *prefix = jitcu_error_diagnostic(error, 0) ? "" : "jitcu: error: ";
    fflush(stdout);
    fprintf(stderr, "%s%s\n", prefix, jitcu_error_message(error));
    jitcu_error_free(error);
    exit(EXIT_FAILURE);
}

void require_kernels(const Invocation *invocation, jitcu_module *module)
{
    if (!jitcu_module_kernel_at(module, 0))
        fail("'%s' defines no kernel; of a template, name an instance: --kernel 'scale<float>'",
             invocation->operands.items[0]);
}

jitcu_context *session_context(const Invocation *invocation)
{
    jitcu_context_options options = {
        .size = sizeof options,
        .gpu = invocation->gpu,
        .cpu = invocation->cpu,
        .engine = invocation->engine,
        .optimize = invocation->optimize,
        .mode = invocation->command->mode,
        .debug = invocation->debug,
        .small_buffers = true, /* kernels get no buffers that the context does not know */
    };
    /* Someone who steps through a kernel wants to see each line as it is printed. */
    if (invocation->command->main == run_program && !invocation->debug)
        options.print = jitcu_cudart_print;
    /* The process ends without destroying it, so a leak checker should find it in use. */
    static jitcu_context *context;
    require(jitcu_context_create(&options, &context));
    return context;
}

jitcu_compile_options session_compile_options(const Invocation *invocation)
{
    return (jitcu_compile_options){
        .size = sizeof(jitcu_compile_options),
        .defines = invocation->defines.items,
        .include_dirs = invocation->include_dirs.items,
        .clang_flags = invocation->clang_flags.items,
        .frontend = invocation->frontend,
        .fast_math = invocation->fast_math,
        .relocatable = invocation->relocatable,
    };
}

static void print_warnings(const jitcu_module *module)
{
    static const char *const severities[] = {"error", "warning", "note", "remark"};
    const jitcu_diagnostic *warning;
    for (size_t i = 0; (warning = jitcu_module_warning(module, i)); i++) {
        if (warning->file)
            fprintf(stderr, "%s:%u:%u: ", warning->file, warning->line, warning->column);
        fprintf(stderr, "%s: %s\n", severities[warning->severity], warning->message);
    }
}

static bool lacks_instance(jitcu_module *module, const char *name)
{
    jitcu_kernel *kernel;
    if (!name || !strchr(name, '<'))
        return false;
    jitcu_error_free(jitcu_module_kernel(module, name, &kernel));
    return !kernel;
}

jitcu_module *session_module(const Invocation *invocation, jitcu_context *context,
                             jitcu_kernel **kernel)
{
    if (!invocation->operands.count)
        fail_usage(invocation, "no file was given");
    const char *path = invocation->operands.items[0];
    const char *const instances[] = {invocation->kernel, NULL};
    jitcu_compile_options options = session_compile_options(invocation);
    jitcu_module *module;
    require(jitcu_module_from_file(context, path, &options, &module));
    if (lacks_instance(module, invocation->kernel)) {
        jitcu_module_free(module);
        options.instances = instances;
        require(jitcu_module_from_file(context, path, &options, &module));
    }
    print_warnings(module);
    *kernel = NULL;
    if (invocation->kernel)
        require(jitcu_module_kernel(module, invocation->kernel, kernel));
    return module;
}
