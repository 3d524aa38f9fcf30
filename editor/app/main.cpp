#include "app/main_window.h"
#include "app/theme.h"
#include "preview/preview.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFileInfo>
#include <QImageWriter>
#include <QScreen>
#include <QSettings>
#include <QWindow>

#include <iostream>

namespace farfield {
namespace {

constexpr int failure = 1;
constexpr int wrongUsage = 2;

struct Arguments {
    QString world;
    QString screenshot;
};

int fail(int status, const QString& message) {
    std::cerr << "farfield-editor: error: " << message.toStdString() << '\n';
    return status;
}

/// Without a QApplication, so that --help works where there is no display.
std::optional<Arguments> parseArguments(int argc, char** argv) {
    const QCoreApplication application(argc, argv);
    QCommandLineParser parser;
    parser.setApplicationDescription("Shows a world streaming while its players are dragged.");
    parser.addPositionalArgument("WORLD", "A world file. The default is the last one, or a sample.", "[WORLD]");
    const QCommandLineOption screenshot("screenshot", "Let streaming settle, save the window and exit.", "FILE.png");
    const QCommandLineOption help({"h", "help"}, "Show this help.");
    const QCommandLineOption version("version", "Show the version.");
    parser.addOptions({screenshot, help, version});
    const bool parsed = parser.parse(QCoreApplication::arguments());
    if (!parsed || parser.positionalArguments().size() > 1) {
        fail(wrongUsage, (parsed ? "Name one world at most." : parser.errorText()) + " See --help.");
        return std::nullopt;
    }
    if (parser.isSet(help)) {
        parser.showHelp();
    }
    if (parser.isSet(version)) {
        parser.showVersion();
    }
    return Arguments{parser.positionalArguments().value(0), parser.value(screenshot)};
}

bool hasDisplay() {
#ifdef Q_OS_LINUX
    return !qEnvironmentVariableIsEmpty("DISPLAY") || !qEnvironmentVariableIsEmpty("WAYLAND_DISPLAY") ||
           !qEnvironmentVariableIsEmpty("QT_QPA_PLATFORM");
#else
    return true;
#endif
}

bool openFirst(MainWindow& window, const QString& path) {
    const bool opened = path.isEmpty() ? window.openSample() : window.open(path);
    for (const Diagnostic& diagnostic : window.diagnostics()) {
        std::cerr << diagnostic.text() << '\n';
    }
    return opened;
}

int takeScreenshot(MainWindow& window, const Arguments& arguments) {
    if (!openFirst(window, arguments.world)) {
        return failure;
    }
    QObject::connect(window.preview(), &Preview::warned, [](const QString& message) {
        std::cerr << "farfield-editor: warning: " << message.toStdString() << '\n';
    });
    if (!window.viewport().canRender()) {
        std::cerr << "farfield-editor: warning: this display has no OpenGL 3.3, so the viewport is empty\n";
    }
    window.resize(1600, 900);
    window.show();
    QTimer poll;
    QObject::connect(&poll, &QTimer::timeout, [&window] {
        if (window.windowHandle()->isExposed() && window.isSettled()) {
            QCoreApplication::exit();
        }
    });
    poll.start(20);
    QCoreApplication::exec();

    QImageWriter writer(arguments.screenshot, "png");
    if (!writer.write(window.screenshot())) {
        return fail(failure, "cannot write " + arguments.screenshot + ": " + writer.device()->errorString());
    }
    return 0;
}

int edit(MainWindow& window, const Arguments& arguments) {
    const QString last = QSettings().value("lastWorld").toString();
    QObject::connect(&window, &MainWindow::opened,
                     [](const QString& path) { QSettings().setValue("lastWorld", path); });
    openFirst(window, arguments.world.isEmpty() && QFileInfo::exists(last) ? last : arguments.world);
    window.resize(QSize(1600, 900).boundedTo(window.screen()->availableSize()));
    window.show();
    return QCoreApplication::exec();
}

} // namespace
} // namespace farfield

int main(int argc, char** argv) {
    using namespace farfield;
    QCoreApplication::setOrganizationName("Farfield");
    QCoreApplication::setApplicationName("farfield-editor");
    QCoreApplication::setApplicationVersion(FARFIELD_VERSION);
    const std::optional<Arguments> arguments = parseArguments(argc, argv);
    if (!arguments) {
        return wrongUsage;
    }
    if (!hasDisplay()) {
        return fail(failure, "there is no display; for a screenshot without one, run it under xvfb-run");
    }
    const QApplication application(argc, argv);
    applyTheme();
    MainWindow window;
    return arguments->screenshot.isEmpty() ? edit(window, *arguments) : takeScreenshot(window, *arguments);
}
