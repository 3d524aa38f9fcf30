#pragma once

#include <gtest/gtest.h>
#include <rapidcheck.h>

#include <cstdlib>

namespace farfield::model {

/// Checks a property on 150 random cases. Set RC_PARAMS to try other seeds, or more of them.
inline void checkProperty(void (*property)()) {
    setenv("RC_PARAMS", "seed=1 max_success=150 noshrink=1", 0);
    EXPECT_TRUE(rc::check(property));
}

} // namespace farfield::model
