// The second of the three runs that make en-small, which reads the teacher's chains again.
// PARENT is the first, of en_small_student.jsonnet.
(import 'en_small_student.jsonnet') { parent: std.extVar('PARENT') }
