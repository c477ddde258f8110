/* main.c: the jitcu command. */
#include "tools/jitcu/command.h"

#include <errno.h>
#include <stdio.h>

int main(int argc, char **argv)
{
    /* Static, since it is still needed while the process exits. */
    static Invocation invocation;
    (void)argc;
    invocation_parse(&invocation, argv);
    int status = invocation.command->main(&invocation);
    bool own_output = invocation.command->main != run_program;
    if (own_output && (fflush(stdout) != 0 || ferror(stdout)))
        fail("cannot write the output: %s", strerror(errno));
    return status;
}
