#include "editor/editor_driver.h"
#include "look/theme.h"

#include <QApplication>
#include <gtest/gtest.h>

int main(int argc, char** argv) {
    testing::InitGoogleTest(&argc, argv);
    const farfield::testing::OwnHome home;
    const QApplication application(argc, argv);
    farfield::applyTheme();
    return RUN_ALL_TESTS();
}
