#include "editor/editor_driver.h"
#include "style/theme.h"

#include <QApplication>
#include <QProcess>
#include <gtest/gtest.h>

#include <iostream>

namespace {

/// An X server for this process and its children alone, since the tests need the keyboard focus and read pixels.
class VirtualDisplay {
public:
    VirtualDisplay() {
        // -displayfd picks a free display without a race, and prints it when the server is ready. -terminate ends the
        // server with its last client, even if this process is killed.
        server_.start("Xvfb", {"-displayfd", "1", "-terminate", "-nolisten", "tcp", "-screen", "0", "1600x900x24"});
        while (!server_.canReadLine()) {
            if (!server_.waitForReadyRead(-1)) {
                throw std::runtime_error("Xvfb did not start: " + server_.errorString().toStdString() + "\n" +
                                         server_.readAllStandardError().toStdString());
            }
        }
        qputenv("FARFIELD_TEST_DISPLAY", ":" + server_.readLine().trimmed());
    }
    VirtualDisplay(const VirtualDisplay&) = delete;
    VirtualDisplay& operator=(const VirtualDisplay&) = delete;
    ~VirtualDisplay() {
        server_.terminate();
        server_.waitForFinished();
    }

private:
    QProcess server_;
};

} // namespace

// To watch the tests, set FARFIELD_TEST_DISPLAY to an X display.
int main(int argc, char** argv) try {
    testing::InitGoogleTest(&argc, argv);
    if (GTEST_FLAG_GET(list_tests)) {
        return RUN_ALL_TESTS();
    }
    std::optional<VirtualDisplay> display;
    if (qEnvironmentVariableIsEmpty("FARFIELD_TEST_DISPLAY")) {
        display.emplace();
    }
    qputenv("DISPLAY", qgetenv("FARFIELD_TEST_DISPLAY"));
    qputenv("QT_QPA_PLATFORM", "xcb");
    qputenv("QT_SCALE_FACTOR", "1");
    qputenv("DBUS_SESSION_BUS_ADDRESS", "disabled:"); // keeps the desktop's file dialogs and themes out
    const farfield::testing::TemporaryHome home;
    const QApplication application(argc, argv);
    farfield::applyTheme();
    return RUN_ALL_TESTS();
} catch (const std::exception& error) {
    std::cerr << "editor_tests: error: " << error.what() << '\n';
    return 1;
}
