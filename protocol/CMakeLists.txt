statecast_module(wire USES model)
statecast_schemas(statecast_wire wire
  schemas/client_message.fbs schemas/frame.fbs schemas/manifest.fbs schemas/program.fbs)
statecast_return_if_core_only()

statecast_module(udp USES core PRIVATE PkgConfig::sodium)
statecast_module(tls USES core PUBLIC Boost::headers Threads::Threads PRIVATE OpenSSL::SSL)
