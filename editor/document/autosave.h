#pragma once

#include "document/world_document.h"

#include <QDateTime>
#include <QLockFile>
#include <QThreadPool>
#include <QTimer>

namespace farfield {

/// Unsaved work that an editor left behind when it was killed.
struct Leftover {
    QString file;
    QString title;
    QDateTime time;
};

/// Keeps a copy of a modified document in the user's data folder, a moment after each edit. Each editor has a file of
/// its own, so one that is left over is never in the way.
class Autosave : public QObject {
    Q_OBJECT

public:
    explicit Autosave(WorldDocument& document);
    /// Removes the copy: by now the user has saved the work or given it up.
    ~Autosave() override;

    /// The newest first. Those of editors that still run are left out.
    static std::vector<Leftover> leftovers();
    /// Opens its world, and brings the work back as an undo step. The value names the files that others have changed
    /// since.
    Result<QStringList> recover(const Leftover& leftover);
    /// The copy is up to date.
    bool isIdle() const { return !timer_.isActive() && writer_.activeThreadCount() == 0; }

signals:
    void failed(const QString& message);

private:
    void store();

    WorldDocument& document_;
    QString file_;
    QLockFile lock_;
    QTimer timer_;
    QThreadPool writer_;
};

} // namespace farfield
