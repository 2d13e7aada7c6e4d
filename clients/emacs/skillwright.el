;;; skillwright.el --- Edit and invoke Agent Skills  -*- lexical-binding: t; -*-

;; Version: 0.1.0
;; Package-Requires: ((emacs "29.1"))
;; Keywords: languages, tools
;; SPDX-License-Identifier: MIT

;;; Commentary:

;; Major modes for SKILL.md files and composers (*.compose.md), connected
;; through Eglot to the skillwright language server.  Loading this file is
;; the whole set-up.  M-x skillwright offers every command of the server.

;;; Code:

(require 'eglot)

(defgroup skillwright nil
  "Edit and invoke Agent Skills."
  :group 'tools)

(defcustom skillwright-server-command nil
  "The program and arguments that start the server.
If nil, use the server of the package that this file came in, or else
the one on the variable `exec-path'."
  :type '(repeat string)
  :risky t)

(defcustom skillwright-eval-elisp 'local
  "Which servers may have Lisp evaluated in this Emacs.
A server asks only for an injection or hook that its permission rules allow."
  :type '(choice (const :tag "Those on this machine" local)
                 (const :tag "Also those reached through Tramp" t)
                 (const :tag "None" nil))
  :risky t)

(defface skillwright-skill '((t :inherit font-lock-function-name-face))
  "Face for an attached or mentioned skill.")

(defface skillwright-injection '((t :inherit font-lock-preprocessor-face))
  "Face for a command whose output replaces it.")

(defface skillwright-placeholder '((t :inherit font-lock-variable-name-face))
  "Face for an argument or variable.")

;;;; The server

(defclass skillwright-server (eglot-lsp-server) ()
  :documentation "The skillwright language server.")

(defconst skillwright--packaged-server
  (expand-file-name "../../../dist/skillwright.cjs"
                    (file-truename (or load-file-name buffer-file-name "")))
  "Where the server is if this file lies in the npm package.")

(defvar skillwright--showing-for nil
  "The project whose server is having a file opened.")

;; Emacs 29 has these under private names.
(defalias 'skillwright--path-to-uri
  (if (fboundp 'eglot-path-to-uri) 'eglot-path-to-uri 'eglot--path-to-uri))
(defalias 'skillwright--uri-to-path
  (if (fboundp 'eglot-uri-to-path) 'eglot-uri-to-path 'eglot--uri-to-path))

(defun skillwright--decode-path (path)
  "Decode the UTF-8 in a PATH that came from our server.
Eglot 1.17 does not, and so loses each file with an accent in its path."
  (if (skillwright-server-p (eglot-current-server)) (decode-coding-string path 'utf-8) path))

(advice-add (symbol-function 'skillwright--uri-to-path) :filter-return #'skillwright--decode-path)

(defun skillwright--guide (server key)
  "Return what SERVER has told its clients under KEY."
  (plist-get (plist-get (plist-get (eglot--capabilities server) :experimental) :skillwright) key))

(defun skillwright--contact (&rest _)
  "Return how Eglot is to start the server."
  (cons 'skillwright-server
        (cond (skillwright-server-command)
              ((and (not (file-remote-p default-directory))
                    (file-exists-p skillwright--packaged-server))
               (list "node" skillwright--packaged-server "lsp"))
              (t (list "skillwright" "lsp")))))

(defun skillwright--remote (server)
  "Return the Tramp prefix of SERVER, or nil if it is local."
  (file-remote-p (project-root (eglot--project server))))

(defun skillwright--may-eval-p (server)
  "Return non-nil if SERVER may have Lisp evaluated."
  (if (skillwright--remote server) (eq skillwright-eval-elisp t) skillwright-eval-elisp))

(cl-defmethod eglot-initialization-options ((server skillwright-server))
  "Tell SERVER whether it may have Lisp evaluated, and that buffers follow a move."
  (list :elisp (if (skillwright--may-eval-p server) t :json-false) :followsMoves t))

(defun skillwright--eval (code)
  "Evaluate the forms in CODE.  Return the last value and the output, as text."
  (let* ((source (concat "(progn " code "\n)"))
         (parsed (read-from-string source))
         value)
    (when (< (cdr parsed) (length source))
      (error "Unbalanced parentheses"))
    (let ((printed (with-output-to-string (setq value (eval (car parsed) t))))
          (print-length nil)
          (print-level nil))
      (concat (if (stringp value) (substring-no-properties value) (prin1-to-string value))
              (unless (string-blank-p printed)
                (concat "\n\nSTDOUT:\n" (string-trim printed)))))))

(defun skillwright--users-buffer-p (buffer)
  "Return non-nil unless BUFFER is internal, or a report that we have shown."
  (not (or (string-prefix-p " " (buffer-name buffer))
           (eq (buffer-local-value 'major-mode buffer) 'skillwright-report-mode))))

(cl-defmethod eglot-handle-request
  ((server skillwright-server) (_method (eql skillwright/evalElisp)) &key code directory)
  "Evaluate CODE for SERVER in the user's latest buffer, in DIRECTORY."
  (condition-case failure
      (with-current-buffer (seq-find #'skillwright--users-buffer-p (buffer-list (selected-frame)))
        (unless (skillwright--may-eval-p server)
          (error "Refused by `skillwright-eval-elisp'"))
        (let ((default-directory
               (file-name-as-directory (concat (skillwright--remote server) directory)))
              (inhibit-quit nil))
          (list :output (skillwright--eval code))))
    ((error quit) (list :error (error-message-string failure)))))

(cl-defmethod eglot-handle-request :before
  ((server skillwright-server) (_method (eql window/showDocument)) &key uri &allow-other-keys)
  "Join URI to SERVER if it is a report or transcript, which lies in no project."
  (let ((file (skillwright--uri-to-path uri)))
    (when (file-in-directory-p file (skillwright--uri-to-path (skillwright--guide server :generatedFolder)))
      ;; Inside a request, Eglot takes every buffer to be this server's.
      (run-with-timer 0 nil #'skillwright--visit-generated file (eglot--project server)))))

(defun skillwright--visit-generated (file project)
  "Show FILE as a report of PROJECT, in the window of the last one."
  (with-current-buffer (find-file-noselect file t)
    (unless (and (derived-mode-p 'skillwright-report-mode) (eglot-managed-p))
      (revert-buffer t t t)
      (let ((skillwright--showing-for project))
        (skillwright-report-mode)))
    (display-buffer (current-buffer) '((display-buffer-reuse-window display-buffer-reuse-mode-window)))))

(cl-defmethod eglot-handle-request :around
  ((_server skillwright-server) (_method (eql workspace/applyEdit)) &rest _params)
  "Let the server write to its reports, with no message for each line."
  (let ((inhibit-read-only t) (inhibit-message t) (message-log-max nil))
    (cl-call-next-method)))

(cl-defmethod eglot-handle-request :before
  ((_server skillwright-server) (_method (eql window/showMessageRequest)) &rest _params)
  "Refuse a dialog that would swallow typing.
The server then asks by a diagnostic and code actions."
  (when (eq last-command 'self-insert-command)
    (jsonrpc-error "The user is typing")))

(cl-defmethod eglot-handle-notification
  ((_server skillwright-server) (_method (eql skillwright/didMove)) &key oldUri newUri)
  "Let buffers follow the file or folder that moved from OLDURI to NEWURI."
  (let ((old (skillwright--uri-to-path oldUri))
        (new (skillwright--uri-to-path newUri)))
    (dolist (buffer (buffer-list))
      (with-current-buffer buffer
        (when (and buffer-file-name
                   (string-prefix-p (file-name-as-directory old) (concat buffer-file-name "/")))
          (let ((managed (eglot-managed-p))
                (eglot-autoshutdown nil))
            (when managed
              (eglot--signal-textDocument/didClose)
              (eglot--managed-mode-off))
            (set-visited-file-name (concat new (substring buffer-file-name (length old))) t t)
            (when managed (eglot--maybe-activate-editing-mode))))))))

;;;; Commands

(defun skillwright--server ()
  "Return the server of this buffer's project, starting it if need be."
  (let ((project (eglot--current-project)))
    (or (cl-find-if #'skillwright-server-p (gethash project eglot--servers-by-project))
        (let ((major-mode 'skillwright-markdown-mode)
              (buffer-file-name (expand-file-name "SKILL.md"))
              (current-prefix-arg nil)
              (eglot-sync-connect t))
          (apply #'eglot (eglot--guess-contact))))))

(defun skillwright--here ()
  "Return the file and line of point.  A buffer without a file gives its folder."
  (if buffer-file-name
      (list :uri (skillwright--path-to-uri buffer-file-name) :line (1- (line-number-at-pos nil t)))
    (list :uri (skillwright--path-to-uri default-directory))))

(defun skillwright--pick (prompt items label note)
  "With PROMPT, pick one of ITEMS by its LABEL property, showing its NOTE."
  (let* ((table (mapcar (lambda (item) (cons (plist-get item label) item)) items))
         (annotate (lambda (key) (concat "  " (plist-get (cdr (assoc key table)) note))))
         (completion-extra-properties (list :annotation-function annotate))
         (completion-ignore-case t))
    (or (cdr (assoc (completing-read prompt table nil t) table))
        (user-error "Nothing chosen"))))

(defun skillwright--ask (server question)
  "Ask the user a QUESTION of SERVER."
  (let ((prompt (concat (plist-get question :prompt) ": ")))
    (pcase (plist-get question :holds)
      ("folder" (skillwright--path-to-uri (read-directory-name prompt nil nil t)))
      ("skill"
       (let* ((params (list :command "skillwright.list" :arguments (vector (skillwright--here))))
              (skills (plist-get (jsonrpc-request server :workspace/executeCommand params) :skills)))
         (plist-get (skillwright--pick prompt skills :name :description) :name)))
      (_ (read-string prompt)))))

;;;###autoload
(defun skillwright (&optional name)
  "Run the server's command NAME at point.  Interactively, pick one."
  (interactive)
  (let* ((server (skillwright--server))
         (menu (skillwright--guide server :commands))
         (entry (if name
                    (cl-find name menu :key (lambda (each) (plist-get each :name)) :test #'equal)
                  (skillwright--pick "Skillwright: " menu :title :summary)))
         (input (skillwright--here)))
    (unless entry (user-error "The server has no command %s" name))
    (seq-doseq (question (plist-get entry :questions))
      (setq input (plist-put input (intern (concat ":" (plist-get question :key)))
                             (skillwright--ask server question))))
    (when (eglot-managed-p) (eglot--signal-textDocument/didChange))
    (jsonrpc-async-request
     server :workspace/executeCommand
     (list :command (concat "skillwright." (plist-get entry :name)) :arguments (vector input))
     :timeout nil
     :success-fn #'ignore
     :error-fn (lambda (failure) (message "skillwright: %s" (plist-get failure :message))))))

(defun skillwright-rename ()
  "Rename the skill or argument at point, and offer to save what changed.
Eglot cannot move a skill's folder, so the server does once its files are saved."
  (interactive)
  (let ((ticks (mapcar (lambda (each) (cons each (buffer-chars-modified-tick each))) (buffer-list))))
    ;; `eglot-confirm-server-edits' goes by this name.
    (let ((this-command 'eglot-rename)) (call-interactively #'eglot-rename))
    ;; It also changes scripts and settings, which are not the server's buffers.
    (save-some-buffers
     nil (lambda ()
           (and buffer-file-name
                (or (eglot-managed-p)
                    (not (eql (alist-get (current-buffer) ticks) (buffer-chars-modified-tick)))))))))

(defmacro skillwright--define-command (function name doc)
  "Define FUNCTION, described by DOC, to run the server's command NAME."
  (declare (indent 2) (doc-string 3))
  `(defun ,function () ,doc (interactive) (skillwright ,name)))

(skillwright--define-command skillwright-send "send" "Send the draft at point.")
(skillwright--define-command skillwright-stop "stop" "Stop the running turn.")
(skillwright--define-command skillwright-show-prompt "showPrompt" "Show what the model would get.")
(skillwright--define-command skillwright-show-plan "showPlan" "Show what would be invoked.")
(skillwright--define-command skillwright-compose "compose" "Open a composer, to try this skill.")
(skillwright--define-command skillwright-new-skill "newSkill" "Create a skill.")

;;;; Modes

(defvar-keymap skillwright-command-map
  :doc "Commands for skills and composers."
  ";" #'skillwright
  "a" #'eglot-code-actions
  "c" #'skillwright-compose
  "l" #'skillwright-show-plan
  "n" #'skillwright-new-skill
  "p" #'skillwright-show-prompt
  "r" #'skillwright-rename)

(defvar-keymap skillwright-markdown-mode-map
  "C-c ;" skillwright-command-map
  "C-M-i" #'completion-at-point)

(defvar-keymap skillwright-composer-mode-map
  "C-c C-c" #'skillwright-send
  "C-c C-k" #'skillwright-stop)

(defvar-keymap skillwright-report-mode-map
  "RET" #'eglot-code-actions
  "q" #'quit-window
  "C-c C-k" #'skillwright-stop)

(defvar skillwright-markdown-mode-syntax-table
  (let ((table (make-syntax-table)))
    ;; Eglot completes the symbol at point, which must be the name alone.
    (modify-syntax-entry ?$ "." table)
    table))

(defconst skillwright--name "\\(?:[[:alnum:]_.-]+:\\)?[a-z0-9][a-z0-9-]*"
  "Matches the name of a skill.")

(defconst skillwright--markdown-keywords
  '(("`[^`\n]+`" . 'font-lock-string-face)
    ("^#+ .*" . 'bold)
    ("\\[\\([^]\n]+\\)\\]([^)\n]+)" 1 'link keep))
  "A little of Markdown, for an Emacs without `markdown-mode'.")

(defconst skillwright--skill-keywords
  `((skillwright--match-header-key 1 'font-lock-keyword-face t)
    ("^```!\\(?:el\\)?$" 0 'skillwright-injection t)
    (,(apply-partially #'skillwright--match-marker "!\\(?:el\\)?`[^`\n]+`") 0 'skillwright-injection t)
    (,(apply-partially #'skillwright--match-marker (concat "!\\$" skillwright--name)) 0 'skillwright-skill t)
    ("\\(?:^\\|[^\\]\\)\\(\\$\\(?:ARGUMENTS\\(?:\\[[0-9]+\\]\\)?\\|{\\(?:CLAUDE\\|MEVEDEL\\)_[A-Z_]+}\\)\\)"
     1 'skillwright-placeholder t))
  "The header keys and markers of a skill.")

(defconst skillwright--composer-keywords
  `((,(apply-partially #'skillwright--match-marker (concat "\\$" skillwright--name)) 0 'skillwright-skill t))
  "The mentions in a composer.")

(defun skillwright--match-marker (regexp limit)
  "Search up to LIMIT for a REGEXP that is neither escaped nor shown as code."
  (cl-loop while (re-search-forward regexp limit t)
           for start = (match-beginning 0)
           thereis (not (or (eq (char-before start) ?\\)
                            (seq-intersection
                             (ensure-list (get-text-property start 'face))
                             '(font-lock-string-face skillwright-injection markdown-inline-code-face
                                                     markdown-pre-face))))))

(defun skillwright--match-header-key (limit)
  "Search up to LIMIT for a key of the header."
  (let ((end (save-excursion
               (goto-char (point-min))
               (and (looking-at-p "---") (re-search-forward "\n---" nil t)))))
    (and end (< (point) end)
         (re-search-forward "^[ -]*\\([[:alnum:]_-]+\\):" (min end limit) t))))

(defun skillwright--propertize-fences (start end)
  "Give the fenced code between START and END the syntax of a string."
  (goto-char start)
  (while (re-search-forward "^[ \t]*\\(```+\\)\\([^`\n]*\\)$" end t)
    (let* ((from (match-beginning 1))
           (to (match-end 1))
           (bare (= to (match-end 2)))
           (opener (nth 8 (save-excursion (syntax-ppss from))))
           (edge (cond ((not opener) from)
                       ((and bare (>= (- to from) (save-excursion (goto-char opener)
                                                                  (skip-chars-forward "`"))))
                        (1- to)))))
      (when edge (put-text-property edge (1+ edge) 'syntax-table (string-to-syntax "|"))))))

(defalias 'skillwright--parent-mode (if (fboundp 'markdown-mode) 'markdown-mode 'text-mode)
  "The mode that ours extend.")

;;;###autoload
(define-derived-mode skillwright-markdown-mode skillwright--parent-mode "Skillwright"
  "Major mode for Markdown that refers to skills."
  (unless (derived-mode-p 'markdown-mode)
    (setq-local font-lock-defaults '(skillwright--markdown-keywords))
    (setq-local syntax-propertize-function #'skillwright--propertize-fences))
  (when (and buffer-file-name (not skillwright--showing-for))
    (eglot-ensure)))

(defun skillwright--follow (start &rest _)
  "Take the server's edit at START as saved, and keep a growing transcript in view."
  (restore-buffer-modified-p nil)
  (when (> start (point-min))
    (dolist (window (delq (selected-window) (get-buffer-window-list nil nil t)))
      (set-window-point window (point-max)))))

(define-derived-mode skillwright-report-mode skillwright-markdown-mode "Report"
  "Major mode for a report or transcript that the server writes."
  :interactive nil
  (when-let* ((project skillwright--showing-for))
    (add-hook 'project-find-functions (lambda (_) project) nil t))
  (setq-local buffer-read-only t buffer-undo-list t create-lockfiles nil buffer-auto-save-file-name nil)
  (clear-visited-file-modtime)
  (add-hook 'after-change-functions #'skillwright--follow nil t))

;;;###autoload
(define-derived-mode skillwright-skill-mode skillwright-markdown-mode "Skill"
  "Major mode for SKILL.md."
  (font-lock-add-keywords nil skillwright--skill-keywords t))

;;;###autoload
(define-derived-mode skillwright-composer-mode skillwright-markdown-mode "Composer"
  "Major mode for drafting a prompt that mentions skills."
  (font-lock-add-keywords nil skillwright--composer-keywords t))

;;;###autoload
(dolist (entry '(("/\\(?:AGENTS\\|CLAUDE\\|skills/[^/]+/.+\\)\\.md\\'" . skillwright-markdown-mode)
                 ("/SKILL\\.md\\'" . skillwright-skill-mode)
                 ("\\.compose\\.md\\'" . skillwright-composer-mode)))
  (add-to-list 'auto-mode-alist entry))

(add-to-list 'eglot-server-programs
             '((skillwright-markdown-mode :language-id "markdown") . skillwright--contact))

(provide 'skillwright)
;;; skillwright.el ends here
