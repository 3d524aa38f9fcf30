#include "preview/qt_preview.h"

#include "common/qt_text.h"
#include "farfield/viewport/model.h"

namespace farfield {

PreviewHost QtPreview::hostFor(QtPreview* preview) {
    return {
        .realTime = [] { return Time(std::chrono::steady_clock::now().time_since_epoch()); },
        .scheduleAdvance =
            [preview](Time delay) {
                // Restarting a timer that is already due would put it off.
                if (QTimer& timer = preview->timer_; delay > Time{0} || timer.remainingTime() != 0) {
                    timer.start(std::chrono::ceil<std::chrono::milliseconds>(delay));
                }
            },
        .onLoadEnded =
            [preview] {
                QMetaObject::invokeMethod(
                    preview,
                    [preview] {
                        if (!preview->inScenario()) { // a scenario updates at its own tick
                            preview->wake();
                        }
                    },
                    Qt::QueuedConnection);
            },
        .readModel = addModel,
        .onChanged = [preview] { emit preview->changed(); },
        .onRestarted = [preview] { emit preview->restarted(); },
        .onModeChanged = [preview] { emit preview->modeChanged(); },
        .onWarning = [preview](const std::string& message,
                               const std::optional<CellAddress>& cell) { emit preview->warned(toQt(message), cell); },
    };
}

QtPreview::QtPreview() : Preview(hostFor(this)) {
    timer_.setSingleShot(true);
    timer_.setTimerType(Qt::PreciseTimer);
    connect(&timer_, &QTimer::timeout, this, [this] { advance(); });
}

} // namespace farfield
