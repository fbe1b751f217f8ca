# What the server and the clients both run, from the bottom up.
statecast_module(core PUBLIC fmt::fmt)
target_include_directories(statecast_core PUBLIC include)

statecast_module(document USES core)
statecast_module(physics USES core)
statecast_module(animation USES core)
statecast_module(model USES animation document physics)
statecast_module(runtime USES model)

# It gets none of the runtime's headers: built-in parts are written as extensions are.
statecast_module(builtins USES core)
target_link_libraries(statecast_builtins INTERFACE $<LINK_ONLY:statecast_runtime>)

statecast_return_if_core_only()

statecast_module(compiler USES builtins runtime)
