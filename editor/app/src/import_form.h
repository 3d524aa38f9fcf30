#pragma once

#include "farfield/import/spool.h"
#include "farfield/world/result.h"

#include <QDialog>
#include <QThreadPool>

#include <atomic>

class QFormLayout;
class QLabel;
class QLineEdit;
class QProgressBar;
class QPushButton;

namespace farfield {

/// What the dialogs that import a heightmap and a level share: a picture beside a form, and one job in the background,
/// which is a preview or the import.
class ImportForm : public QDialog {
    Q_OBJECT

public:
    ~ImportForm() override;

    /// Closes the dialog, or during an import cancels the import and stays open.
    void reject() override;

protected:
    enum class JobKind : std::uint8_t { preview, import };

    explicit ImportForm(QWidget* parent);

    /// The importers' messages name whole paths, and the command line's options.
    virtual QString inDialogWords(const std::string& message) const = 0;

    QFormLayout& form() const { return *form_; }
    QLineEdit* addField(const QString& name, const QString& help);
    /// With a button that calls `choose`, which returns a path or an empty text.
    QLineEdit* addPathField(const QString& name, const QString& help, std::function<QString()> choose);
    QLineEdit* addFolderField(const QString& help);
    /// Call it once the form is filled. The labels go below the picture and the form.
    void layOut(QWidget* picture, int formDigits, std::initializer_list<QLabel*> labels);
    /// Nullopt if the field is empty or disabled.
    static Result<std::optional<double>> viewDistanceIn(const QLineEdit& field);

    bool isImporting() const { return importing_; }
    /// Cancels the job that is running, and shows the error.
    void refuse(const Error& error);
    /// Cancels the job that is running. `work` takes a ProgressSink on another thread, and `finish` takes its Result on
    /// this one.
    template <class Work, class Finish>
    void start(JobKind kind, Work work, Finish finish) {
        const int number = begin(kind);
        worker_.start([this, number, work = std::move(work), finish] {
            std::invoke_result_t<Work, ProgressSink> result = Error{"There is not enough memory for this."};
            try {
                result = work(progressOf(number));
            } catch (const std::bad_alloc&) { // NOLINT(bugprone-empty-catch): the result says so already
            }
            deliver(number, [this, finish, result = std::move(result)] {
                end(result ? Error{} : result.error());
                finish(result);
            });
        });
    }

private:
    /// Returns the job's number.
    int begin(JobKind kind);
    void end(const Error& error);
    ProgressSink progressOf(int number);
    /// Calls the function on the dialog's thread, unless a later job has begun by then.
    void deliver(int number, std::function<void()> function);

    QFormLayout* form_;
    QLabel* errorLabel_;
    QProgressBar* progress_;
    QPushButton* import_ = nullptr;
    bool importing_ = false;
    std::atomic<int> job_ = 0;
    std::atomic<bool> cancelled_ = false;
    QThreadPool worker_;
};

} // namespace farfield
