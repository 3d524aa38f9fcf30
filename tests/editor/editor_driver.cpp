#include "editor/editor_driver.h"

#include <QtTest/qtest_widgets.h>
#include <QtTest/qtestkeyboard.h>
#include <QtTest/qtestmouse.h>

namespace farfield::testing {

EditorDriver::EditorDriver(const std::filesystem::path& world, QSize size) {
    if (!(world.empty() ? window.openSample() : window.open(QString::fromStdString(world.string())))) {
        throw std::runtime_error(window.diagnostics().at(0).text());
    }
    if (!view().canRender()) {
        throw std::runtime_error("this display has no OpenGL");
    }
    window.resize(size);
    window.show();
    window.activateWindow();
    if (!QTest::qWaitForWindowActive(&window, 30'000)) {
        throw std::runtime_error("the window did not come up");
    }
}

QPoint EditorDriver::pixelOf(const Vec3& point) const {
    return view().camera().project(point).value_or(QPointF()).toPoint();
}

void EditorDriver::settle() const {
    if (!QTest::qWaitFor([this] { return window.isSettled(); }, 120'000)) {
        throw std::runtime_error("streaming did not settle");
    }
}

void EditorDriver::pickUp(int actor) {
    grip_ = {0, -25};
    mouse_ = view().actorPixel(actor).value_or(QPointF()).toPoint() + grip_;
    QTest::mouseMove(view().surface(), mouse_);
    QTest::mousePress(view().surface(), Qt::LeftButton, {}, mouse_);
}

void EditorDriver::carryTo(QPoint foot) const {
    mouse_ = foot + grip_;
    QTest::mouseMove(view().surface(), mouse_);
}

void EditorDriver::drop() const {
    QTest::mouseRelease(view().surface(), Qt::LeftButton, {}, mouse_);
}

void EditorDriver::dragMouse(Qt::MouseButton button, QPoint from, QPoint to) const {
    QTest::mousePress(view().surface(), button, {}, from);
    QTest::mouseMove(view().surface(), to);
    QTest::mouseRelease(view().surface(), button, {}, to);
}

void EditorDriver::turnWheel(QPoint pixel, int notches) const {
    QWheelEvent event(pixel, view().surface()->mapToGlobal(pixel), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase,
                      false);
    QCoreApplication::sendEvent(view().surface(), &event);
}

void EditorDriver::press(Qt::Key key) const {
    QTest::keyClick(view().surface(), key);
}

} // namespace farfield::testing
