using Workerd = import "/workerd/workerd.capnp";

const config :Workerd.Config = (
  services = [(
    name = "main",
    worker = (
      compatibilityDate = "2025-08-15",
      modules = [
        (name = "worker.js", esModule = embed "out/worker.js"),
        (name = "x25519.wasm", wasm = embed "out/x25519.wasm"),
        (name = "kl2519.wasm", wasm = embed "out/kl2519.wasm"),
      ],
    ),
  )],
);
