/* opencl_host.c: saxpy from a string, through OpenCL. Any failure shows as a wrong result. */
#include "host.h"

#define CL_TARGET_OPENCL_VERSION 300
#include <CL/cl.h>

static const char *source = "kernel void saxpy(float a, global const float *x, global float *y,\n"
                            "                  int n) {\n"
                            "    int i = get_global_id(0);\n"
                            "    if (i < n) y[i] += a * x[i];\n"
                            "}";

int main(void)
{
    fill();
    double start = now_ms();
    cl_platform_id platform;
    cl_device_id device;
    if (clGetPlatformIDs(1, &platform, NULL) ||
        clGetDeviceIDs(platform, CL_DEVICE_TYPE_CPU, 1, &device, NULL))
        return 1;
    cl_context context = clCreateContext(NULL, 1, &device, NULL, NULL, NULL);
    cl_command_queue queue = clCreateCommandQueueWithProperties(context, device, NULL, NULL);

    double ready = now_ms();
    cl_program program = clCreateProgramWithSource(context, 1, &source, NULL, NULL);
    clBuildProgram(program, 1, &device, NULL, NULL, NULL);
    cl_kernel kernel = clCreateKernel(program, "saxpy", NULL);
    cl_mem from = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof x, x, NULL);
    cl_mem to = clCreateBuffer(context, CL_MEM_USE_HOST_PTR, sizeof y, y, NULL);
    clSetKernelArg(kernel, 0, sizeof(float), &(float){2});
    clSetKernelArg(kernel, 1, sizeof from, &from);
    clSetKernelArg(kernel, 2, sizeof to, &to);
    clSetKernelArg(kernel, 3, sizeof(int), &(int){COUNT});
    clEnqueueNDRangeKernel(queue, kernel, 1, NULL, &(size_t){COUNT}, &(size_t){BLOCK}, 0, NULL,
                           NULL);
    clEnqueueReadBuffer(queue, to, CL_TRUE, 0, sizeof y, y, 0, NULL, NULL);
    return report(start, ready, now_ms());
}
