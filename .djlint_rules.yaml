# What djLint's own rules leave to its formatter. That isn't used here: it gives each attribute a
# line, and puts spaces between inline elements. Each pattern ends by taking two characters, since
# djLint drops an empty match at a template tag.

- rule:
    name: Y001
    message: Break this line. Only a single message may take it past 120 characters.
    flags: re.M|re.X
    patterns:
      - |
        ^(?=.{121})
        (?!\ *(?:<[^<>{}]*>)?
          (?:\{%\ translate\ "[^"]*"[^%]*%\}
            |\{\{\ _\("[^"]*"\)\ \}\}
            |\{%\ blocktranslate(?:(?!endblocktranslate).)*endblocktranslate\ %\})
          (?:</\w+>)?$)
        ..

- rule:
    name: Y002
    message: Indent by two spaces what this opens, and close it at its own depth.
    flags: re.M|re.X
    patterns:
      - |
        ^(?=(\ *)
          (?:<(?!(?:html|head|body|br|hr|img|input|link|meta|source|track)\b)\w[^<>]*(?<!/)>
            |\{%\ (?:if|elif|else|for|empty|with|block|macro|call)\b[^%]*%\})\n
          (?!\n*\1\ \ \S.*\n (?:\1\ \ .*\n|\n)* \1(?:</|\{%-?\ (?:end|el|empty))))
        ..

- rule:
    name: Y003
    message: This line opens nothing, so don't indent the next one further.
    flags: re.M|re.X
    patterns:
      - |
        ^(?=(\ *)(?:<(\w+)\b.*</\2>|</\w+>|\{%\ (?:end|include)[^%]*%\})\n+\1\ )
        ..
