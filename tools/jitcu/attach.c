/* attach.c: takes the place of main.c in libjitcu-attach; see executable.c. */
#include "tools/jitcu/executable.h"

/* Runs before the executable's constructors, which register its kernels. */
__attribute__((constructor)) static void attach(void)
{
    static Invocation invocation;
    char **argv = executable_take_command_line(&invocation.arena);
    if (!argv)
        return;
    invocation_parse(&invocation, argv);
    run_attach(&invocation, session_context(&invocation));
}
