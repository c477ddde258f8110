NVCC = nvcc
FLAGS = -O3 -std=c++17 -m64 -lineinfo --use_fast_math -Xcompiler -Wall,-fPIC -Xptxas -v \
        -gencode arch=compute_60,code=sm_60 --expt-relaxed-constexpr -DOFFSET=100 -MMD -MP

program: main.o total.o libkernels.a
	$(NVCC) -L. -lkernels -lcudart -lcurand main.o total.o -o $@
libkernels.a: fill.o square.o
	$(NVCC) -lib $^ -o $@
%.o: %.cu
	$(NVCC) $(FLAGS) -dc $<
%.o: %.cpp
	$(NVCC) $(FLAGS) -c $<
%.o: %.c
	$(NVCC) $(FLAGS) -c $<

-include *.d
