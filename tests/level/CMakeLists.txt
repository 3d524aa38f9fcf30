find_package(ZLIB REQUIRED)
farfield_tests(level LIBRARIES Farfield::level ZLIB::ZLIB)
farfield_unit(level_tests all table_cache_test.cpp table_reader_test.cpp)
