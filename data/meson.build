po_dir = meson.project_source_root() / 'po'

desktop_file = i18n.merge_file(
  type: 'desktop',
  input: app_id + '.desktop.in',
  output: app_id + '.desktop',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'applications',
)

# AppStream takes screenshots only by web address. Without one, they stay in a comment.
screenshots_url = get_option('screenshots_url')
metainfo = i18n.merge_file(
  input: configure_file(
    input: app_id + '.metainfo.xml.in',
    output: app_id + '.metainfo.xml.in',
    configuration: {
      'screenshots_url': screenshots_url,
      'screenshots_start': screenshots_url == '' ? '<!--' : '',
      'screenshots_end': screenshots_url == '' ? '-->' : '',
    },
  ),
  output: app_id + '.metainfo.xml',
  po_dir: po_dir,
  install: true,
  install_dir: datadir / 'metainfo',
)

install_data(app_id + '.gschema.xml', install_dir: schemadir)

icon = 'resources/icons/scalable/apps' / app_id
install_data(icon + '.svg', install_dir: datadir / 'icons/hicolor/scalable/apps')
install_data(icon + '-symbolic.svg', install_dir: datadir / 'icons/hicolor/symbolic/apps')

test(
  'schema',
  find_program('glib-compile-schemas'),
  args: ['--strict', '--dry-run', meson.current_source_dir()],
  suite: 'data',
)

desktop_file_validate = find_program('desktop-file-validate', required: false)
if desktop_file_validate.found()
  test('desktop file', desktop_file_validate, args: desktop_file, suite: 'data')
endif

appstreamcli = find_program('appstreamcli', required: false)
if appstreamcli.found()
  # AppStream 1.0 and later warn that there is no home page, which is so.
  excuse = appstreamcli.version().version_compare('>= 1.0') ? ['--override=url-homepage-missing=info'] : []
  test('metainfo', appstreamcli, args: ['validate', '--no-net', excuse, metainfo], suite: 'data')
endif
