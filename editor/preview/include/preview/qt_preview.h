#pragma once

#include "farfield/preview/preview.h"

#include <QObject>
#include <QTimer>

namespace farfield {

/// A Preview that Qt's event loop advances. Its signals are the notifications of PreviewHost.
class QtPreview : public QObject, public Preview {
    Q_OBJECT

public:
    QtPreview();

signals:
    void changed();
    void restarted();
    void modeChanged();
    void warned(const QString& message, const std::optional<farfield::CellAddress>& address);

private:
    static PreviewHost hostFor(QtPreview* preview);

    QTimer timer_;
};

} // namespace farfield
