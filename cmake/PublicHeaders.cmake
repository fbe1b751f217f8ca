# Copies the server's public headers from the checkout `source` to `output`/statecast, and whatever
# of ours they include to `output`/statecast/detail, with every #include changed to match.
cmake_minimum_required(VERSION 3.25)

function(copy_header from to)
  file(READ ${from} text)
  string(REGEX REPLACE "#include \"([^\"]+)\"" "#include \"statecast/detail/\\1\"" copy "${text}")
  string(REPLACE "statecast/detail/statecast/" "statecast/" copy "${copy}")
  file(WRITE ${output}/${to} "${copy}")

  string(REGEX MATCHALL "#include \"[^\"]+\"" names "${text}")
  list(TRANSFORM names REPLACE "#include \"(.+)\"" "\\1")
  list(FILTER names EXCLUDE REGEX "^statecast/")
  foreach(name IN LISTS names)
    if(EXISTS ${output}/statecast/detail/${name})
      continue()
    elseif(EXISTS ${source}/server/${name})
      copy_header(${source}/server/${name} statecast/detail/${name})
    elseif(EXISTS ${source}/shared/${name})
      copy_header(${source}/shared/${name} statecast/detail/${name})
    else()
      file(REMOVE_RECURSE ${output}/statecast)
      message(FATAL_ERROR "${from} is part of the public headers, so it may include only "
        "what is in server/ and shared/. It includes \"${name}\".")
    endif()
  endforeach()
endfunction()

file(REMOVE_RECURSE ${output}/statecast)
file(GLOB public RELATIVE ${source}/server/include ${source}/server/include/statecast/*.h)
foreach(header IN LISTS public)
  copy_header(${source}/server/include/${header} ${header})
endforeach()
