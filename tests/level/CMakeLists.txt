find_package(ZLIB REQUIRED)
farfield_tests(level LIBRARIES Farfield::level ZLIB::ZLIB)
farfield_unit(level_tests reading table_cache_test.cpp table_reader_test.cpp)
farfield_unit(level_tests designing cell_size_test.cpp object_advice_test.cpp)
