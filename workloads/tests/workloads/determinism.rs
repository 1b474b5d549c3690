use wavetune_sim::{Machine, RunOptions, TimingOptions};
use wavetune_workloads::{Input, SourceOptions, Workload};

#[test]
fn results_and_cycles_do_not_depend_on_threads_or_the_host_simd() {
    for workload in Workload::builtins() {
        let size = workload.knob("size").unwrap().value;
        let instance = workload.with_knob("size", size / 3.0).unwrap().instance(Input::Measured).unwrap();
        for target in ["gfx900", "gfx1100", "cypress"].map(|name| name.parse().unwrap()) {
            let options = SourceOptions::for_target(target);
            let source = workload.llvm_source(&options).unwrap();
            let code = source.unwrap_or_else(|| workload.source(&options).unwrap()).code;
            let [plain, fast] = [(1, false), (3, true)].map(|(threads, host_simd)| {
                let mut options = RunOptions::default();
                (options.threads, options.host_simd) = (threads, host_simd);
                let [mut untimed, mut timed] = [instance.memory.clone(), instance.memory.clone()];
                let mut timing = TimingOptions::new(Machine::for_target(target));
                let outcomes = [
                    code.run(&instance.launches, &mut untimed, &options).unwrap(),
                    code.simulate(&instance.launches, &mut timed, &options, &mut timing).unwrap(),
                ];
                (outcomes, untimed, timed)
            });
            assert!(plain == fast, "{} on {target}", workload.name());
        }
    }
}
