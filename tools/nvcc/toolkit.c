/* toolkit.c: answers the questions by which build systems recognize nvcc and find its toolkit.
 * CMake matches these lines word for word. The toolkit is a folder of links: see CMakeLists.txt. */
#include "tools/nvcc/nvcc.h"

#include <stdio.h>

void print_version(void)
{
    printf("jitcu-nvcc %s, which stands in for \"nvcc: NVIDIA (R) Cuda compiler driver\"\n"
           "Cuda compilation tools, release 12.4, V12.4.0\n",
           jitcu_version());
}

void print_archs(void)
{
    static const unsigned archs[] = {OLDEST_ARCH, 61, 62, 70, 72, 75, 80, 86, 87, 89, NEWEST_ARCH};
    for (size_t i = 0; i < COUNT_OF(archs); i++)
        printf("compute_%u\n", archs[i]);
}

const char *runtime_library(Driver *driver)
{
    return arena_printf(driver->arena, "%s/libjitcu-cudart.so", driver->library_folder);
}

/* CMake links CUDA targets with the first word of the line that repeats LIBRARIES, and adds to
 * other targets the libraries of the line that starts with "ld". Either way, they learn where ours
 * are. */
void describe_toolkit(Driver *driver)
{
    char *self = realpath("/proc/self/exe", NULL);
    const char *top = arena_printf(driver->arena, "%s/jitcu/toolkit", driver->library_folder);
    const char *libraries = arena_printf(driver->arena, "\"-L%s/lib64\"", top);
    fprintf(stderr, "#$ TOP=%s\n", top);
    fprintf(stderr, "#$ NVVMIR_LIBRARY_DIR=%s/nvvm/libdevice\n", top);
    fprintf(stderr, "#$ INCLUDES=\"-I%s/include\"\n", top);
    fprintf(stderr, "#$ LIBRARIES=%s\n", libraries);
    fprintf(stderr, "\"%s\" -arch compute_%u %s\n", self ? self : "jitcu-nvcc",
            driver->options.arch ? driver->options.arch : NEWEST_ARCH, libraries);
    fprintf(stderr, "ld \"-L%s/lib64/\" -L/usr/lib/x86_64-linux-gnu \"-l%s\" -lstdc++ -lm\n", top,
            runtime_library(driver));
    free(self);
}
