#include "document/autosave.h"

#include "document/design_files.h"
#include "document/qt_text.h"
#include "farfield/formats/files.h"

#include <QDir>
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <QStandardPaths>
#include <QUuid>

namespace farfield {
namespace {

QDir recoveryFolder() {
    return {QStandardPaths::writableLocation(QStandardPaths::AppLocalDataLocation) + "/recovery"};
}

QString packed(const std::string& bytes) {
    return QString::fromLatin1(QByteArray::fromStdString(bytes).toBase64());
}

std::string unpacked(const QJsonValue& value) {
    return QByteArray::fromBase64(value.toString().toLatin1()).toStdString();
}

QJsonObject readCopy(const QString& path) {
    QFile file(path);
    return file.open(QIODevice::ReadOnly) ? QJsonDocument::fromJson(file.readAll()).object() : QJsonObject();
}

} // namespace

Autosave::Autosave(WorldDocument& document)
    : document_(document),
      file_(recoveryFolder().filePath(QUuid::createUuid().toString(QUuid::Id128) + ".json")),
      lock_(file_ + ".lock") {
    writer_.setMaxThreadCount(1);
    timer_.setSingleShot(true);
    timer_.setInterval(1000);
    connect(&timer_, &QTimer::timeout, this, &Autosave::store);
    connect(&document, &WorldDocument::filesChanged, this, [this] { timer_.isActive() ? void() : timer_.start(); });
}

Autosave::~Autosave() {
    writer_.waitForDone();
    QFile::remove(file_);
}

void Autosave::store() {
    if (!document_.isModified()) {
        writer_.start([file = file_] { QFile::remove(file); });
        return;
    }
    if (!lock_.isLocked() && recoveryFolder().mkpath(".")) {
        lock_.tryLock();
    }
    const QJsonObject head{{"format", "farfield-recovery/1"},
                           {"title", document_.title()},
                           {"path", toQtPath(document_.path())},
                           {"folder", toQtPath(document_.folder())}};
    writer_.start([this, head, design = document_.design()] {
        QJsonArray scenarios;
        for (const ScenarioFile& file : design.scenarios) {
            scenarios.append(QJsonObject{{"name", toQt(file.name)}, {"bytes", packed(bytesOf(file))}});
        }
        QJsonObject copy = head;
        copy["world"] = packed(bytesOf(design));
        copy["scenarios"] = scenarios;
        if (const Status written = writeAtomically(toPath(file_), QJsonDocument(copy).toJson().toStdString());
            !written) {
            emit failed(tr("Autosave failed in %1: %2").arg(recoveryFolder().path(), toQt(written.error().message)));
        }
    });
}

std::vector<Leftover> Autosave::leftovers() {
    std::vector<Leftover> result;
    for (const QFileInfo& file : recoveryFolder().entryInfoList({"*.json"}, QDir::Files, QDir::Time)) {
        QLockFile lock(file.filePath() + ".lock");
        lock.setStaleLockTime(0); // only its owner's death frees it
        if (const QJsonObject copy = lock.tryLock() ? readCopy(file.filePath()) : QJsonObject();
            copy.contains("world")) {
            result.push_back({file.filePath(), copy["title"].toString(), file.lastModified()});
        }
    }
    return result;
}

Status Autosave::recover(const Leftover& leftover) {
    const QJsonObject copy = readCopy(leftover.file);
    Result<Design> work = parseWorld(unpacked(copy["world"]), toPath(leftover.file));
    if (!work) {
        return work.error();
    }
    const std::filesystem::path path = toPath(copy["path"].toString());
    const Result<Design> saved = loadDesign(path);
    document_.start(saved ? *saved : Design{}, saved ? path : "");
    rebasePaths(work->world, toPath(copy["folder"].toString()), document_.folder());
    for (const auto& entry : copy["scenarios"].toArray()) {
        const QJsonObject scenario = entry.toObject();
        if (Result<ScenarioFile> file =
                parseScenario(unpacked(scenario["bytes"]), {}, scenario["name"].toString().toStdString())) {
            work->scenarios.push_back(std::move(*file));
        }
    }
    std::ignore = document_.edit(tr("Recover"), [&work](Design& design) { design = *work; });
    // The old copy goes only when there is a new one.
    store();
    writer_.waitForDone();
    if (QFile::exists(file_)) {
        QFile::remove(leftover.file);
    }
    return Done{};
}

} // namespace farfield
