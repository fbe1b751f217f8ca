statecast_test(formats_test
  SOURCES
    text_file_test.cpp
    yaml_mistakes_test.cpp
    yaml_reader_test.cpp
    yaml_writer_test.cpp
  LINK statecast_formats)
